import { Button } from '../controls/button.js';
import { Icon } from '../controls/icon.js';
import { listFilters, removeFilters, type Filters } from './filters.js';
import { describeFilter, describeName } from './names.js';

/** The filters in use. They stay on screen while the report scrolls, because every figure depends on them. */
export function FilterChips({ filters }: { filters: Filters }) {
  const used = listFilters(filters);
  if (used.length === 0) return null;
  return (
    <div class="line filter-chips" role="group" aria-label="Filters">
      {used.map(([name, value]) => {
        const text = `${describeFilter(name)}: ${describeName(name, value)}`;
        return (
          <button
            type="button"
            class="filter-chip"
            key={name}
            aria-label={`Remove the filter ${text}`}
            title={text}
            onClick={() => removeFilters([name])}
          >
            <span class="clip">
              {describeFilter(name)}: <bdi class="strong">{describeName(name, value)}</bdi>
            </span>
            <Icon name="close" />
          </button>
        );
      })}
      {used.length > 1 && (
        <Button label="Clear filters" class="quiet" onClick={() => removeFilters(used.map(([name]) => name))} />
      )}
    </div>
  );
}
