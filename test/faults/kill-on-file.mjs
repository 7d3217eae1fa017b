import fs from "node:fs"

// Loaded with --import. The process kills itself as soon as it makes a certain file, which no other could do in time.
const { KILL_FOLDER: folder, KILL_SUFFIX: suffix } = process.env
fs.watch(folder, (_, name) => name.endsWith(suffix) && process.kill(process.pid, "SIGKILL")).unref()
