import { ApiError } from './api-error.js';

/** What a visitor of a blocked link is told. It gives neither the destination nor the admin's reason. */
export class LinkTakenDown extends ApiError {
  constructor() {
    super('link_gone', 'This link has been taken down because it was found to be harmful.');
  }
}
