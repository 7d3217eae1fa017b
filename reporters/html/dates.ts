// In UTC, since a report is read in other places than where it was made.

const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" })
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" })

export const dayOf = (time: string): string => DAY.format(new Date(time))

export const momentOf = (time: string): string => `${MOMENT.format(new Date(time))} UTC`
