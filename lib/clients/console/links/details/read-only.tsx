/** Tells a viewer why the usual controls are missing. */
export const ReadOnlyNotice = () => (
  <p class="notice">You have view-only access, so you cannot make or change links. An admin can give you more.</p>
);
