// Small line drawings. Each stands beside a text or in a labelled button.

const PATHS = {
  "+": "M12 4v16M4 12h16",
  "-": "M4 12h16",
  "*": "M6 6l12 12M18 6 6 18",
  "/": "M4 12h16M12 4.5v.5M12 19v.5",
  play: "M9 4h9a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2ZM3.5 7.5v9M13.5 8.5l2.5 3.5-2.5 3.5L11 12Z",
  daily:
    "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2ZM8 3v4M16 3v4M4 10h16M9.5 15l2 2 3.5-3.5",
  solve: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5l5 5M8 9h5M8 12h5",
  print:
    "M7 9V4h10v5M7 17H5a1 1 0 0 1-1-1v-5a2 2 0 0 1 2-2h12a2 2 0 0 1 2 2v5a1 1 0 0 1-1 1h-2M7 14h10v6H7Z",
  light:
    "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6 19 19M5 19l1.4-1.4M17.6 6.4 19 5",
  dark: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5Z",
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  none: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M5.7 5.7l12.6 12.6",
  share:
    "M10 14a4 4 0 0 0 6 .4l3.5-3.5a4.3 4.3 0 0 0-6.2-6.2L12 6M14 10a4 4 0 0 0-6-.4l-3.5 3.5a4.3 4.3 0 0 0 6.2 6.2L12 18",
  star: "m12 3 2.8 5.7 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3L7.5 14 3 9.6l6.2-.9Z",
  flame:
    "M12 3c1 4 6.5 6 6.5 11.5a6.5 6.5 0 0 1-13 0c0-2 1-3.7 2-4.7.4 1.2 1 2 2 2.2C9 8.5 10 5 12 3Z",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2",
  next: "M4 12h16M14 6l6 6-6 6",
  tick: "m5 13 4.5 4.5L19 7",
  erase: "M9 5h11v14H9l-6-7ZM12 9.5l5 5M17 9.5l-5 5",
  shuffle: "M20 4v5h-5M4 20v-5h5M19.5 9A8 8 0 0 0 4.5 9M4.5 15a8 8 0 0 0 15 0",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" data-name={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
