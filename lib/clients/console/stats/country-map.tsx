import world from '@svg-maps/world';
import { useState } from 'preact/hooks';
import type { Figures } from '../../../../lambdas/contract/stats-report.js';
import { formatCount, pluralise } from '../format.js';
import { createToggle, type Filters } from './filters.js';
import { describeName } from './names.js';

/** The package's types describe CommonJS, but its code is an ES module. */
const { viewBox, locations } = world as unknown as { viewBox: string; locations: { id: string; path: string }[] };

const outlines = new Map(locations.map(({ id, path }) => [id.toUpperCase(), path]));

/** The percentage of colour that one click gets, so that it stands out from none. */
const LIGHTEST = 25;

interface Props {
  readonly report: Figures;
  /** Those in use. Without them, no country can be pressed. */
  readonly filters?: Filters;
}

/** Keyboards and screen readers have the same figures and filters in the list of countries. */
export function CountryMap({ report: { top_countries, breakdown_total }, filters }: Props) {
  const [pointed, setPointed] = useState<string>();
  const counts = new Map(
    top_countries.filter(({ country }) => outlines.has(country)).map(({ country, clicks }) => [country, clicks]),
  );
  const most = Math.max(1, ...counts.values());
  const unplaced = [...counts.values()].reduce((left, clicks) => left - clicks, breakdown_total);
  // A few countries usually have most of the clicks, and on a linear scale the others would all look alike.
  const shade = (clicks: number) => `${LIGHTEST + (100 - LIGHTEST) * Math.sqrt(clicks / most)}%`;
  const pointedClicks = pointed && counts.get(pointed);
  return (
    <figure class="country-map">
      <figcaption class="hint">
        {pointedClicks ? (
          <>
            {describeName('country', pointed)} · <span class="strong">{pluralise(pointedClicks, 'click')}</span>
          </>
        ) : (
          'A stronger colour means more clicks.'
        )}
      </figcaption>
      <svg
        viewBox={viewBox}
        role="img"
        aria-label="Map of clicks by country"
        onPointerLeave={() => setPointed(undefined)}
      >
        {Array.from(outlines, ([country, path]) => {
          const clicks = counts.get(country);
          const toggle = clicks && filters ? createToggle(filters, 'country', { country }) : undefined;
          return (
            <path
              key={country}
              d={path}
              data-country={country}
              class={toggle && 'pressable'}
              style={{ '--shade': clicks ? shade(clicks) : '0%' }}
              onPointerEnter={() => setPointed(country)}
              onClick={toggle?.press}
            />
          );
        })}
      </svg>
      <p class="hint">
        {unplaced > 0 && `Clicks from unknown or other countries, which are not on the map: ${formatCount(unplaced)}. `}
        Map by{' '}
        <a href="https://mapsvg.com/maps/world" target="_blank">
          MapSVG
        </a>{' '}
        and Victor Cazanave, under{' '}
        <a href="https://creativecommons.org/licenses/by/4.0/" target="_blank">
          CC BY 4.0
        </a>
        , with our colours.
      </p>
    </figure>
  );
}
