export { ProjectorSheet } from "./projectors/ProjectorSheet";
export { ScheduleEditor } from "./schedule/ScheduleEditor";
export { Tonight } from "./schedule/Tonight";
