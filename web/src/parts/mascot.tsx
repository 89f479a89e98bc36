// The card with a face, who speaks for the game.

export type Mood = "calm" | "idea" | "oops" | "cheer";

const FACES: Record<Mood, { eyes: string; mouth: string; arms: string }> = {
  calm: { eyes: "M25 27v3M39 27v3", mouth: "M26 38q6 6 12 0", arms: "M13 38l-6 7M51 38l6 7" },
  idea: {
    eyes: "M25 26v3M36 28q3-3 6 0",
    mouth: "M26 38q7 6 13-1",
    arms: "M13 38l-6 7M51 34l8-10",
  },
  oops: {
    eyes: "M25 27v3M39 27v3M21 22l6-2M43 22l-6-2",
    mouth: "M27 41q5-4 10 0",
    arms: "M13 38l-8-3M51 38l8-3",
  },
  cheer: {
    eyes: "M22 29q3-5 6 0M36 29q3-5 6 0",
    mouth: "M25 36h14c0 10-14 10-14 0Z",
    arms: "M13 33 5 22M51 33l8-11",
  },
};

export function Mascot({ mood }: { mood: Mood }) {
  const { eyes, mouth, arms } = FACES[mood];
  return (
    <svg class={`mascot ${mood}`} viewBox="0 0 64 64" aria-hidden="true">
      <path class="limbs" d={`${arms}M25 54v7h-4M39 54v7h4`} />
      <rect x="13" y="5" width="38" height="49" rx="8" />
      <path class="heart" d="M21 16c-6-4-2-8 0-5 2-3 6 1 0 5Z" />
      <path class="cheeks" d="M20 35h.1M44 35h.1" />
      <path d={eyes} />
      <path class="mouth" d={mouth} />
    </svg>
  );
}
