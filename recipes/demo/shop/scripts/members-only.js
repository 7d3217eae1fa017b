import { isSignedIn } from "./session.js"

if (isSignedIn()) document.querySelector("main").hidden = false
else location.replace("/sign-in/")
