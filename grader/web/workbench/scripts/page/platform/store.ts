// The platform keeps the work under the student's login. This browser has a copy, for when a save does not get through.
//
// A student goes on from `suspend_data`, and from objectives' ids where that is too small. The teacher's export has
// neither, so the whole files go into the interactions' responses too.

import { all, assignment, say } from "../document.ts";
import { toast } from "../layout.ts";
import { withProofs } from "../work/saving.ts";
import { BrowserStore } from "../work/storage.ts";
import { isSame, type Version, type Work } from "../work/work.ts";
import { MOST_SUSPENDED, type Platform } from "./api.ts";
import { inPieces, packed, restored, shortened } from "./packing.ts";

const [MOST_OBJECTIVES, MOST_RESPONSES] = [60, 150];
const [PAUSE_MS, LONGEST_WAIT_MS, RETRY_MS, LONG_AWAY_MS] = [2000, 15_000, 10_000, 600_000];
const STATUS: Record<string, string> = { passed: "passed", "not-started": "not attempted" };

export class PlatformStore extends BrowserStore {
  override readonly isHandedIn = true;
  private problem: "" | "not_sent" | "outgrown" | "for_looking" | "unreadable" = "";
  /** What the platform has, as far as this page knows. */
  private sent: Version | null;
  private readonly base: number;
  private share: number | null = null;
  private failures = 0;
  private timer = 0;
  private waitingSince = 0;
  private lastSeen = Date.now();

  constructor(
    prefix: string,
    adopt: (work: Work) => void,
    private readonly platform: Platform,
    earlier?: Work,
  ) {
    super(prefix, adopt);
    const suspended = platform.get("cmi.suspend_data");
    const there = restored(suspended, this.objectives());
    this.sent = there;
    this.base = there?.time ?? 0;
    if (there) this.takeNewer(there, there.base);
    if (earlier) super.save(earlier);
    if (platform.isForLooking()) this.problem = "for_looking";
    else if (platform.hasWork() && !this.sent && suspended.split(".")[1] !== this.setting("tag"))
      this.problem = "unreadable";
    // Some platforms forget the responses of the visit before.
    else if (this.latest) this.sendIn(0);
    document.addEventListener("summed-up", (event) => {
      this.share = (event as CustomEvent<number | null>).detail;
      if (this.isBehind) this.secure();
      else if (this.sent && !this.problem) this.report();
    });
    addEventListener("online", () => this.secure());
    addEventListener("blur", () => this.secure());
    for (const event of ["keydown", "pointerdown"]) addEventListener(event, () => this.noticeReturn(), true);
    document.addEventListener("visibilitychange", () => this.secure());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    addEventListener("pagehide", () => {
      this.secure();
      platform.finish();
    });
  }

  override get status(): string {
    return say(this.problem ? "not_handed_in" : this.isBehind ? "sending" : this.sent ? "handed_in" : "on_platform");
  }

  override get trouble(): string {
    return this.problem && say(this.problem);
  }

  override secure(): boolean {
    if (this.problem === "not_sent" || (this.isBehind && this.waitingSince)) this.send();
    return !this.isBehind;
  }

  override save(work: Work): void {
    super.save(work);
    this.waitingSince ||= Date.now();
    this.sendIn(Math.min(PAUSE_MS, this.waitingSince + LONGEST_WAIT_MS - Date.now()));
  }

  private get isBehind(): boolean {
    return Boolean(this.latest) && this.latest?.time !== this.sent?.time;
  }

  private objectives(): string[] {
    const length = Number(this.platform.get("cmi.objectives._count")) || 0;
    return Array.from({ length }, (_, at) => this.platform.get(`cmi.objectives.${at}.id`));
  }

  /** Of the platform's work and this browser's, the other one stays among the versions. */
  private takeNewer(there: Version, itsBase: number): void {
    const [here, agreed] = [this.latest, this.setting<number>("agreed") ?? 0];
    const isNewerHere = here && here.time > there.time;
    if (!isNewerHere) this.write(there, there.time);
    if (!here || isSame(here, there) || (isNewerHere && there.time <= agreed)) return;
    this.putAside(isNewerHere ? there : here, isNewerHere ? "other_device" : "this_device");
    if (isNewerHere || here.time > Math.min(agreed, itsBase)) toast(say("two_devices"));
  }

  /** SCORM shows a page only what was there when it was opened. */
  private noticeReturn(): void {
    if (Date.now() - this.lastSeen > LONG_AWAY_MS) toast(say("long_away"));
    this.lastSeen = Date.now();
  }

  private sendIn(ms: number): void {
    clearTimeout(this.timer);
    this.waitingSince ||= Date.now();
    this.timer = window.setTimeout(() => this.send(), ms);
  }

  private send(): void {
    clearTimeout(this.timer);
    this.waitingSince = 0;
    const { latest, sent } = this;
    if (!latest || this.problem === "for_looking") return;
    const fields = this.fields(latest, false);
    // What last fitted stays, and tells the teacher that there is more.
    const instead = fields ?? this.fields(sent ?? { ...latest, files: {}, proofs: {} }, true) ?? [];
    const isThrough = instead.every(([name, value]) => this.platform.set(name, value)) && this.report();
    this.problem = !fields ? "outgrown" : isThrough ? "" : "not_sent";
    if (!isThrough) {
      this.failures++;
      this.timer = window.setTimeout(() => this.send(), RETRY_MS);
    } else if (fields) {
      this.sent = latest;
      this.set("agreed", latest.time);
    }
    document.dispatchEvent(new CustomEvent("store-changed"));
  }

  /** Moodle sends only what has changed, even after a failure. So each try has values of its own. */
  private fields(work: Version, isOutgrown: boolean): [string, string][] | null {
    const tag = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    const hasFiles = Object.keys(work.files).length > 0;
    const handedIn = {
      files: hasFiles ? withProofs(work) : {},
      time: work.time,
      who: this.platform.student,
      isOutgrown,
    };
    const responses = inPieces(packed(handedIn), tag);
    const [suspended, ...rest] = inPieces(shortened(work, this.base), tag, MOST_SUSPENDED);
    if (responses.length > MOST_RESPONSES || rest.length > MOST_OBJECTIVES) return null;
    this.set("tag", tag);
    const names = Object.keys(assignment.exercises).map(encodeURIComponent);
    const spare = this.objectives().map((_, at) => `unused-${at}`);
    const ids = [...names, ...rest, ...spare.slice(names.length + rest.length)];
    return [
      ...responses.flatMap((piece, at): [string, string][] => [
        [`cmi.interactions.${at}.id`, `work-${at}${this.failures % 2 ? "-again" : ""}`],
        [`cmi.interactions.${at}.type`, "fill-in"],
        [`cmi.interactions.${at}.student_response`, piece],
      ]),
      // Without objectives, a platform can still keep work that needs none.
      ...(rest.length || this.platform.get("cmi.objectives._count")
        ? ids.map((id, at): [string, string] => [`cmi.objectives.${at}.id`, id])
        : []),
      ...(hasFiles ? [["cmi.suspend_data", suspended] as [string, string]] : []),
    ];
  }

  /** The progress, and with it all that was set before. */
  private report(): boolean {
    if (this.share !== null) {
      const percent = (share: number) => String(Math.round(100 * Math.min(Math.max(share || 0, 0), 1)));
      const score = (of: string, share: number) => {
        for (const [name, value] of Object.entries({ min: "0", max: "100", raw: percent(share) }))
          this.platform.set(`${of}.score.${name}`, value);
      };
      score("cmi.core", this.share);
      for (const [at, name] of Object.keys(assignment.exercises).entries()) {
        const { status = "not-started", points } = all(".chip").find((c) => c.dataset.exercise === name)?.dataset ?? {};
        this.platform.set(`cmi.objectives.${at}.status`, STATUS[status] ?? "incomplete");
        score(`cmi.objectives.${at}`, Number(points) / assignment.worth[name]);
      }
    }
    return this.platform.commit();
  }
}
