/** The model chose what it may not do. The message is a sentence, for the model and for the report. */
export class Refusal extends Error {}

/** The answer names no action that could be tried, which says nothing of the site. */
export class Muddle extends Refusal {}
