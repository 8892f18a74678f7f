import { ApiError } from './api-error.js';

/** What a visitor of a blocked link is told. It gives neither the destination nor the admin's reason. */
export class LinkTakenDown extends ApiError {
  constructor() {
    super('link_gone', 'This link has been taken down because it was found to be harmful.');
  }
}

/** What a visitor is told who comes after the last of a link's `max_clicks`. */
export class LinkUsedUp extends ApiError {
  constructor(limit: number | undefined) {
    const times =
      limit === 1
        ? 'only once, and was already opened'
        : 'a limited number of times, and was already opened that often';
    super('link_gone', `This link works ${times}. Ask its sender for a new one.`);
  }
}
