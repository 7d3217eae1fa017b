// What the command loads on demand.
export { withStore } from "../store/store.ts"
export { launchInto } from "./launch.ts"
export { readSchedule } from "./read.ts"
export { keepSchedules } from "./scheduler.ts"
export { localTime, nextTimes } from "./times.ts"
