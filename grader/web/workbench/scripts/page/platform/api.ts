// A learning platform, through SCORM 1.2 and within the standard's strict limits.

export const MOST_SUSPENDED = 4096;
export const MOST_IN_A_FIELD = 255;

interface Api {
  LMSInitialize(empty: ""): unknown;
  LMSFinish(empty: ""): unknown;
  LMSCommit(empty: ""): unknown;
  LMSGetValue(name: string): unknown;
  LMSSetValue(name: string, value: string): unknown;
}

/** In the frames around the page, or around the one that opened it. */
function apiAround(start: Window | null): Api | null {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const { API } = frame as Window & { API?: Api };
      if (API?.LMSInitialize) return API;
    } catch {} // a frame of another origin
  }
  return null;
}

/** A lost connection makes some platforms throw. */
function succeeds(call: () => unknown): boolean {
  try {
    return String(call()) === "true";
  } catch {
    return false;
  }
}

export class Platform {
  readonly student: string;
  private readonly opened = Date.now();

  private constructor(private readonly api: Api) {
    succeeds(() => api.LMSInitialize("")); // after a reload of this frame alone, it refuses and still works
    this.student = this.get("cmi.core.student_id");
  }

  /** None, unless it says who is there. */
  static found(): Platform | null {
    const api = apiAround(window) ?? apiAround(top?.opener);
    const platform = api && new Platform(api);
    return platform?.student ? platform : null;
  }

  get(name: string): string {
    try {
      return String(this.api.LMSGetValue(name) ?? "");
    } catch {
      return "";
    }
  }

  set(name: string, value: string): boolean {
    return succeeds(() => this.api.LMSSetValue(name, value));
  }

  hasWork(): boolean {
    return Boolean(this.get("cmi.suspend_data"));
  }

  /** A preview, or a look back at a closed attempt. */
  isForLooking(): boolean {
    return ["browse", "review"].includes(this.get("cmi.core.lesson_mode"));
  }

  /** It is never "completed": platforms then lock the attempt, or begin an empty one. */
  commit(): boolean {
    this.set("cmi.core.lesson_status", "incomplete");
    this.set("cmi.core.exit", "suspend");
    return navigator.onLine && succeeds(() => this.api.LMSCommit(""));
  }

  finish(): void {
    const seconds = Math.round((Date.now() - this.opened) / 1000);
    const time = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
    this.set("cmi.core.session_time", time.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":"));
    this.set("cmi.core.lesson_status", "incomplete");
    this.set("cmi.core.exit", "suspend");
    succeeds(() => this.api.LMSFinish(""));
  }
}
