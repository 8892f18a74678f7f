/** Strokes on a 24 by 24 grid. */
const paths = {
  alert: 'M12 3a9 9 0 1 0 .01 0M12 8v5m0 3.5v.01',
  back: 'M14 6l-6 6 6 6',
  ban: 'M12 3a9 9 0 1 0 .01 0M5.7 5.7l12.6 12.6',
  chart: 'M5 20v-6m7 6V5m7 15V10',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M10.5 8.5h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2M4 15V6a2 2 0 0 1 2-2h9',
  down: 'M12 5v14m-6-6l6 6 6-6',
  download: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14',
  edit: 'M4 20l1-4.5L16 4.5a2.475 2.475 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5',
  flag: 'M5 21V4h14l-3 4.5 3 4.5H5',
  hash: 'M10 4L8 20M16 4l-2 16M5 9h15M4 15h15',
  key: 'M8 11.5a4.5 4.5 0 1 0 .01 0M11.3 12.7L20 4m-3 3l3 3',
  link: 'M9.5 14.5l5-5M11 6.5l1.3-1.3a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5l-1.3 1.3a4.6 4.6 0 0 1-6.5-6.5L6.5 11',
  lock: 'M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11',
  pause: 'M9 5v14m6-14v14',
  play: 'M7 5l12 7-12 7z',
  plus: 'M12 5v14M5 12h14',
  qr: 'M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2.5v2.5M20 14v.01M14 20h.01M17.5 20H20v-2.5',
  refresh: 'M19.5 14.5a8 8 0 1 1-.6-6.5M20 3.5v5h-5',
  restore: 'M8 5L4 9l4 4M4 9h10.5a5.5 5.5 0 0 1 0 11H10',
  rules: 'M6 3v18M6 15c0-5 5-6 13-6m-3.5-3.5L19 9l-3.5 3.5',
  search: 'M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5L20 20',
  send: 'M20.5 3.5L3.5 10l7 3.5 3.5 7zM10.5 13.5l10-10',
  share: 'M12 15V4M7.5 8.5L12 4l4.5 4.5M5 13v7h14v-7',
  split: 'M12 21v-8L5 5m7 8l7-8M5 10V5h5m4 0h5v5',
  ticket: 'M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zM14 6v12',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  up: 'M12 19V5m-6 6l6-6 6 6',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

export function Brand() {
  return (
    <a class="strip brand" href="#/">
      <Icon name="link" />
      Shortlink
    </a>
  );
}
