import { signOut } from "./session.js"

signOut()
