import { download } from "./download";
import { boot, type Dispatch } from "./interpreter";
import { EXPLAINED, type Reply, type Task } from "./messages";

const DOWNLOAD_SHARE = 0.9; // of the progress bar; the rest is starting up
const say = (reply: Reply) => postMessage(reply);
let dispatch: Dispatch;

addEventListener("message", async ({ data: task }: MessageEvent<Task>) => {
  try {
    if ("name" in task) return say(dispatch(task.name, ...task.args));
    const report = (fraction: number) => say({ progress: fraction * DOWNLOAD_SHARE });
    const files = await download(task.folder, task.files, report);
    dispatch = await boot(files, (printed) => say({ printed }));
    say({ result: "" });
  } catch (thrown) {
    const { message, cause } = thrown as Error;
    if ("name" in task) return say({ kind: "crashed", message });
    console.warn(thrown);
    const why = cause === EXPLAINED ? message : "This browser may be short of memory.";
    say({ kind: "unavailable", message: `Python could not start. ${why}` });
  }
});
