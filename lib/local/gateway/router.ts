export interface Match {
  readonly routeKey: string;
  readonly target: string;
  readonly parameters?: Readonly<Record<string, string>>;
}

/** Chooses as an HTTP API does: a full match, then a greedy one, then `$default`. HEAD does not match a GET route. */
export function createRouter(
  routes: Readonly<Record<string, string>>,
): (method: string, path: string) => Match | undefined {
  const { $default, ...others } = routes;
  const fallback = $default === undefined ? undefined : { routeKey: '$default', target: $default };
  const ranked = Object.entries(others)
    .map(([routeKey, target]) => {
      const [method = '', template = ''] = routeKey.split(' ');
      const pattern = new RegExp(`^${template.split('/').map(segmentPattern).join('/')}$`, 's');
      const greedy = Number(template.endsWith('+}'));
      const fixedSegments = template.split('/').filter((segment) => !segment.startsWith('{')).length;
      return { routeKey, target, method, pattern, greedy, fixedSegments, any: Number(method === 'ANY') };
    })
    .sort((a, b) => a.greedy - b.greedy || b.fixedSegments - a.fixedSegments || a.any - b.any);

  return (method, path) => {
    for (const route of ranked) {
      const found = (route.any || route.method === method) && route.pattern.exec(path);
      if (found) return { routeKey: route.routeKey, target: route.target, parameters: found.groups };
    }
    return fallback;
  };
}

function segmentPattern(segment: string): string {
  const [, name, greedy] = /^\{(\w+)(\+?)\}$/.exec(segment) ?? [];
  return name ? `(?<${name}>${greedy ? '.*' : '[^/]+'})` : segment.replace(/[^\w-]/g, '\\$&');
}
