import type { ConversionFigures } from '../../../../lambdas/contract/conversions.js';
import { formatRate } from '../../sdk/conversion-words.js';
import { formatCount } from '../format.js';
import { Revenue } from './revenue.js';

interface Props {
  readonly stats: ConversionFigures;
  /** Shows the card even without conversions. */
  readonly isTracked?: boolean;
}

export function ConversionTotals({ stats, isTracked }: Props) {
  const { conversions, conversion_rate, revenue, top_conversions } = stats;
  if (!conversions && !isTracked) return null;
  return (
    <section class="card padded stack conversions" aria-label="Conversions">
      <h2>Conversions</h2>
      {conversions === null && (
        <p class="muted">Conversions cannot be told apart by these filters. Remove the filters to see them.</p>
      )}
      {conversions === 0 && (
        <p class="muted">
          None have been reported for this period’s clicks. Visitors arrive with an <code>sl_click</code> token, which
          your server sends to <code>POST /v1/conversions</code> with each sale or sign-up.
        </p>
      )}
      {conversions && revenue && top_conversions ? (
        <>
          <dl class="wrap totals">
            <div>
              <dt>Conversions</dt>
              <dd>{formatCount(conversions)}</dd>
            </div>
            <div>
              <dt>Clicks that converted</dt>
              <dd>{formatRate(conversion_rate)}</dd>
            </div>
            {revenue.length > 0 && (
              <div class="revenue">
                <dt>Revenue</dt>
                <dd>
                  <Revenue revenue={revenue} />
                </dd>
              </div>
            )}
          </dl>
          {top_conversions.length > 1 && (
            <table aria-label="Conversions by name">
              <thead>
                <tr>
                  <th scope="col">Name</th>
                  <th scope="col">Conversions</th>
                  <th scope="col">Revenue</th>
                </tr>
              </thead>
              <tbody>
                {top_conversions.map((each) => (
                  <tr key={each.name}>
                    <th scope="row">
                      <bdi>{each.name}</bdi>
                    </th>
                    <td>{formatCount(each.conversions)}</td>
                    <td>
                      <Revenue revenue={each.revenue} />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
          <p class="hint">A conversion counts on the day of its click, even if it came later.</p>
        </>
      ) : null}
    </section>
  );
}
