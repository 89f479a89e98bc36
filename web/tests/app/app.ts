// Opens the built app under a sub-path. A test fails if the app raises an error, or asks for anything else.

import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { ROOT, serve } from "../common.ts";

export const BUILT = join(ROOT, "target/web");
export const MARKUP = '</title><img src=x onerror="alert(1)"><b>4B</b>';

export class App {
  readonly cards: Locator;
  readonly speech: Locator;

  constructor(
    readonly page: Page,
    readonly home: string,
    readonly stopServer: () => void,
  ) {
    this.cards = page.locator(".tile");
    this.speech = page.locator(".speech").getByRole("status");
  }

  async open(path = ""): Promise<void> {
    await this.page.goto(`${this.home}#/${path}`);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Taps buttons by their names. A card that is picked already stays picked. */
  async tap(...names: string[]): Promise<void> {
    for (const name of names)
      await this.button(name).and(this.page.locator(':not([aria-pressed="true"])')).first().click();
  }

  async type(text: string): Promise<void> {
    await this.page.locator(".typing input").fill(text);
    await this.page.keyboard.press("Enter");
  }

  meter(name: string): Locator {
    return this.page.getByTitle(name, { exact: true }).getByRole("definition");
  }

  async sharedLink(): Promise<string> {
    await this.tap("Share");
    const link = await this.page.getByRole("dialog").getByRole("textbox").inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ page, context }, use) => {
    const { home, stop } = await serve(BUILT);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("dialog", (dialog) => faults.push(dialog.message()));
    context.on(
      "request",
      (request) => request.url().startsWith(home) || faults.push(request.url()),
    );
    await use(new App(page, home, stop));
    stop();
    expect(faults).toEqual([]);
  },
});
