export interface Progress {
  /** Visits finished, in this process or before a resume. */
  readonly done: number
  /** Visits finished or expected. It grows as a crawl finds pages. */
  readonly total: number
  /** Of the finished visits, those with a failed or partial view. */
  readonly troubled: number
  /** The address of the visit that finished last. */
  readonly url?: string
}
