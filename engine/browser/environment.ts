import type { Environment } from "../recipe/variables.ts"

/** What a browser needs to find its libraries, fonts, display and scratch space. In capitals, for Windows's sake. */
const NEEDED = new Set(
  [
    "PATH HOME USER LOGNAME TMPDIR TMP TEMP TZ TZDIR LANG LANGUAGE LC_ALL LC_CTYPE LC_MESSAGES",
    "LD_LIBRARY_PATH NIX_LD NIX_LD_LIBRARY_PATH CHROME_DEVEL_SANDBOX FONTCONFIG_FILE FONTCONFIG_PATH",
    "XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_DATA_DIRS XDG_RUNTIME_DIR XDG_SESSION_TYPE",
    "DISPLAY WAYLAND_DISPLAY XAUTHORITY",
    "SYSTEMROOT SYSTEMDRIVE WINDIR USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86)",
  ].flatMap((names) => names.split(" ")),
)

/** The part of an environment that the browser gets. The rest may be a CI runner's secrets. */
export function browserEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => NEEDED.has(name.toUpperCase())))
}
