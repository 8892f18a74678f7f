import type { Route } from '../route.js';

export const ownerRoutes: Route[] = [];
