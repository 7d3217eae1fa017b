import type { SavedLogin } from "../../schemas/login.ts"

export function readProfile(folder: string, _site: URL, _proxy: string): Promise<SavedLogin> {
  return Promise.reject(new Error(`${folder} cannot be read: Chrome profiles are not supported`))
}
