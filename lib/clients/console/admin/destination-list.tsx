interface Props {
  readonly urls: readonly string[];
  /** What was on screen before. The others are marked as new. */
  readonly earlier?: readonly string[];
}

/** All that a ruling covers. They are not links, because they may be harmful. */
export function DestinationList({ urls, earlier = urls }: Props) {
  const several = urls.length > 1;
  return (
    <div class={several ? 'destinations several' : 'destinations'}>
      {several && <p class="strong">A ruling covers all {urls.length} destinations:</p>}
      {urls.map((url) => (
        <p class="long-url" tabIndex={0} key={url}>
          {!earlier.includes(url) && <span class="badge flagged">New destination</span>} {url}
        </p>
      ))}
    </div>
  );
}
