/**
 * Why a `start` or a call was rejected. It is the error's `cause`: plain data, because each bundle
 * has its own copy of any class.
 */
export type Cause =
  /** By `stop`, or by the crash of a call that was ahead in the queue. It is worth asking again. */
  | { kind: "stopped" }
  | { kind: "raised"; type: string; message: string }
  | { kind: "unavailable" | "crashed"; message: string };

const WORDS = {
  stopped: "Python was stopped.",
  raised: "That could not be worked out. The fault is in the site, and not in what you did.",
  crashed: "Python crashed. It may have run out of memory.",
};

/** Its message is for the reader. The raw text of an exception goes only to the console. */
export function failure(cause: Cause): Error {
  if (cause.kind === "raised" || cause.kind === "crashed") console.warn(cause);
  return new Error(cause.kind === "unavailable" ? cause.message : WORDS[cause.kind], { cause });
}

export function wasStopped(error: unknown): boolean {
  return ((error as Error).cause as Cause | undefined)?.kind === "stopped";
}

/** Any feature may stop the shared Python. This tries again, for as long as the work is `wanted`. */
export async function despiteStops<T>(attempt: () => Promise<T>, wanted = () => true): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!wasStopped(error) || !wanted()) throw error;
    }
  }
}
