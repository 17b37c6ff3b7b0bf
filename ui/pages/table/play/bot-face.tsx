/** A face for each bot. */

const INK = "#2e2203";

const FACES: Record<string, () => preact.JSX.Element> = {
  // Bunches, and a mouth round with surprise.
  novice: () => (
    <>
      <path fill="#e07b2f" d="M0 15a4 4 0 0 1 5-5 7.5 7.5 0 0 1 14 0 4 4 0 1 1-3 5H8a4 4 0 0 1-8 0" />
      <circle cx="12" cy="14" r="7.5" fill="#fbd9b5" />
      <path fill="#e07b2f" d="M4.5 13a7.5 7.5 0 0 1 15 0L12 9z" />
      <circle cx="12" cy="18" r="1.3" fill="#ad2419" />
    </>
  ),
  // A beret, and an easy smile.
  regular: () => (
    <>
      <circle cx="12" cy="14" r="8" fill="#d9a273" />
      <path fill="#ad2419" d="M2 10c0-8 20-8 20-1 0 3-7 0-10 0S2 13 2 10M11 2h2v3h-2z" />
      <path fill="none" stroke={INK} stroke-linecap="round" d="M9 17.5q3 2.5 6 0" />
    </>
  ),
  // A bun, and glasses.
  expert: () => (
    <>
      <path fill="#b8bec4" d="M9 5a3 3 0 1 1 6 0 9 9 0 1 1-6 0" />
      <circle cx="12" cy="15" r="7.5" fill="#fbd9b5" />
      <path fill="#fff" stroke={INK} d="M11.5 14a2.5 2.5 0 1 1 0-.1h1a2.5 2.5 0 1 1 0 .1" />
      <path stroke={INK} stroke-linecap="round" d="M10 19h4" />
    </>
  ),
  queen: () => (
    <>
      <path fill="#4a2a14" d="M3 22c0-5-1-14 9-14s9 9 9 14z" />
      <circle cx="12" cy="15" r="7" fill="#f3c79b" />
      <path
        fill="#f2c14e"
        stroke="#a87a12"
        stroke-linejoin="round"
        d="M5.5 10 4 2l4.5 3.5L12 1l3.5 4.5L20 2l-1.5 8z"
      />
      <path fill="#ad2419" d="M9.5 18q2.5 3 5.5-.5z" />
    </>
  ),
};

export function BotFace({ level }: { level: string }) {
  return (
    <svg class="bot-face" viewBox="0 0 24 24" aria-hidden="true">
      {(FACES[level] ?? FACES.queen)()}
      <path stroke={INK} stroke-width="1.8" stroke-linecap="round" d="M9 14v.1M15 14v.1" />
    </svg>
  );
}
