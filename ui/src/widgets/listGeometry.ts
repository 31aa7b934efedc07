/** Browsers cap an element's height and lose precision long before, so rows that are not loaded share this much. */
const MAX_UNLOADED_PIXELS = 4_000_000;

/**
 * Where the rows of a list lie, when only one page of it is known. The page's rows have their own heights and all
 * others a nominal one, so nothing here grows with the length of the list.
 */
export class ListGeometry {
  private readonly nominalHeight: number;
  /** The top of each row of the page, then the bottom of its last. */
  private readonly edges: number[];

  constructor(
    private readonly total: number,
    private readonly first: number,
    heights: number[],
    rowHeight: number,
  ) {
    this.nominalHeight = Math.min(rowHeight, MAX_UNLOADED_PIXELS / total);
    let edge = Math.round(first * this.nominalHeight);
    this.edges = [edge];
    for (const height of heights) {
      edge += height;
      this.edges.push(edge);
    }
  }

  get height(): number {
    return this.topOf(this.total);
  }

  topOf(index: number): number {
    const nearest = clamp(index - this.first, 0, this.edges.length - 1);
    return (this.edges[nearest] ?? 0) + (index - this.first - nearest) * this.nominalHeight;
  }

  /** The last row that begins at or above `y`. */
  indexAt(y: number): number {
    let low = 0;
    let high = this.total - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.topOf(middle) <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
