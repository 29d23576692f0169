// Tells someone else's seek from reports of the engine's clock that merely come late.

/** A report that is further than this from the page's clock is far. */
const FAR_S = 0.15;
/** Reports must stay far for this long, since after a stall the page gets old ones in a burst. */
const FAR_MS = 300;

/** What the reports have shown since the last seek, play or pause. */
export class Reports {
  private last = -Infinity;
  private farSinceMs = Infinity;
  private hasGoneBack = false;
  /** How far late reports have set the page's clock back. Once they are on time again, they are that far ahead. */
  private setBackS = 0;

  /** `ahead` is how far the reported `seconds` are ahead of the page's clock. */
  judge(seconds: number, ahead: number, atMs: number): "near" | "far" | "lag" | "seek" {
    const isFar = Math.abs(ahead) > FAR_S;
    // However late reports come, they keep their order, and none comes early.
    this.hasGoneBack = isFar && (this.hasGoneBack || seconds < this.last);
    this.last = seconds;
    this.farSinceMs = isFar ? Math.min(this.farSinceMs, atMs) : Infinity;
    if (!isFar) return "near";
    if (atMs - this.farSinceMs <= FAR_MS) return "far";
    return this.hasGoneBack || ahead > this.setBackS + FAR_S ? "seek" : "lag";
  }

  noteCorrection(seconds: number) {
    this.setBackS = Math.max(0, this.setBackS - seconds);
  }
}
