import type { Money } from '../../../../lambdas/contract/conversions.js';
import { formatRevenue } from '../../sdk/conversion-words.js';

/** Each currency has a line of its own. */
export function Revenue({ revenue }: { revenue: readonly Money[] }) {
  const amounts = revenue.length > 0 ? formatRevenue(revenue) : ['–'];
  return (
    <>
      {amounts.map((amount) => (
        <div key={amount}>{amount}</div>
      ))}
    </>
  );
}
