import { DOMAIN_HEADER, EDGE_FUNCTION_HEADER, ORIGIN_SECRET_HEADER } from '../../../lambdas/contract/routes.js';

/** What a distribution adds to each request to the origin. The default domain's has no `domain`. */
export const createOriginHeaders = (secret: string, hasEdgeFunction: boolean, domain?: string) => ({
  [ORIGIN_SECRET_HEADER]: secret,
  ...(hasEdgeFunction && { [EDGE_FUNCTION_HEADER]: '1' }),
  ...(domain && { [DOMAIN_HEADER]: domain }),
});
