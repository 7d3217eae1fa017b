/** How far an audit has come. The page of its progress asks for this again and again. */
export interface Standing {
  /** The page's script then leaves for the result. */
  readonly isOver: boolean
  /** A new stage is announced at once. Within one, the text is announced only now and then. */
  readonly stage: string
  readonly text: string
  /** From 0 to 1. */
  readonly share: number
  readonly detail: string
}
