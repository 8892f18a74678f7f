export const TWO_FURTHER_DOMAINS = {
  SHORTLINK_DOMAINS: '[{"name":"a.localhost"},{"name":"b.localhost","ignoreCase":true}]',
};
