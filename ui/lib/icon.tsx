/** Icons are drawn in place: Firefox refuses those of another file under a strict security policy. */

const SHAPES = {
  crown: () => (
    <>
      <path fill="currentColor" stroke-width="1.5" d="M3 8l4.5 4L12 5l4.5 7L21 8l-2 9H5z" />
      <path d="M5.5 20.5h13" />
    </>
  ),
  any: () => <path d="M12 3v18M7 8l5-5 5 5M7 16l5 5 5-5" />,
  up: () => <path d="M12 20V4M6 10l6-6 6 6" />,
  down: () => <path d="M12 4v16M6 14l6 6 6-6" />,
  sec: () => <path fill="currentColor" stroke-width="1" d="M14 2L5 14h6l-1 8 9-12h-6z" />,
  middle: () => <path d="M5 12h14M8 6.5l4-4 4 4M8 17.5l4 4 4-4" />,
  announce: () => (
    <>
      <path fill="currentColor" stroke-width="1.2" d="M2.5 9.5v5h5l8 5v-15l-8 5z" />
      <path stroke-width="2" d="M19.5 12h3M19 7.5l2.5-2M19 16.5l2.5 2M6 15l1 5" />
    </>
  ),
  globe: () => (
    <>
      <circle cx="12" cy="12" r="9" />
      <path d="M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18" />
    </>
  ),
  help: () => (
    <>
      <circle cx="12" cy="12" r="9" />
      <path d="M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2 1-1.2 1.8M12 17v.1" />
    </>
  ),
  menu: () => <path d="M4 6h16M4 12h16M4 18h16" />,
  close: () => <path d="M6 6l12 12M18 6L6 18" />,
  plus: () => <path d="M12 5v14M5 12h14" />,
  cup: () => <path d="M4 10h13v5a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5zM17 11h2a2.5 2.5 0 0 1 0 5h-2M8 3v3M13 3v3" />,
  bulb: () => <path d="M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4" />,
  wand: () => <path d="M4 20l10-10M17 3v3M21 7h-3M20 12l-2-1M12 4l1 2M21 3l-1 1" />,
  undo: () => <path d="M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3" />,
  offline: () => <path d="M2 9c6-5 14-5 20 0M6.5 14c3-2.5 8-2.5 11 0M12 19.5v.1M3 21L21 3" />,
  pause: () => <path d="M8 5v14M16 5v14" />,
  book: () => <path d="M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14" />,
  screen: () => (
    <>
      <rect x="3" y="4" width="18" height="12" rx="2" />
      <path d="M8 20h8M12 16v4" />
    </>
  ),
  phone: () => (
    <>
      <rect x="6.5" y="2.5" width="11" height="19" rx="2.5" />
      <path d="M11 18h2" />
    </>
  ),
  home: () => <path d="M3 11l9-8 9 8M5 10v10h14V10" />,
  chart: () => <path d="M4 4v16h16M8 14l4-5 3 3 5-6" />,
  printer: () => <path d="M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z" />,
  download: () => <path d="M12 3v12M7 10l5 5 5-5M4 20h16" />,
  share: () => <path d="M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3" />,
  qr: () => <path d="M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2zM20 14v.1M14 20v.1" />,
  trash: () => <path d="M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5" />,
};

export type IconName = keyof typeof SHAPES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {SHAPES[name]()}
    </svg>
  );
}
