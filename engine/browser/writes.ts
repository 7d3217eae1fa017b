/** The methods that change nothing on a server. A preflight only asks whether another request may follow. */
export const isWrite = (method: string): boolean => !["GET", "HEAD", "OPTIONS"].includes(method)
