/** The kinds of fault that a request's field can have. Programs rely on them, so none may be renamed. */
export const issueCodes = [
  'required',
  'unknown_field',
  'wrong_type',
  'invalid',
  'empty',
  'too_long',
  'too_short',
  'too_many',
  'too_few',
  'too_large',
  'too_small',
  'not_a_choice',
  'repeated',
  'too_early',
  'too_late',
  'invalid_url',
  'blocked_url',
  'reserved',
  'taken',
  'not_allowed',
  'wrong_password',
] as const;

export type IssueCode = (typeof issueCodes)[number];

/** One fault in a request's fields. The API's `Issue` schema describes the members. */
export interface Issue {
  readonly path: (string | number)[];
  readonly code: IssueCode;
  readonly message: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly time?: string;
  readonly choices?: (string | number)[];
  readonly link_id?: string;
}
