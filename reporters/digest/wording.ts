export const LIMITS_OF_AUTOMATION =
  "Automated checks find only some barriers. Also test by keyboard and screen reader, and involve disabled people."
