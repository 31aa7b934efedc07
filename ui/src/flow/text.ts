// SVG neither wraps nor clips its text, so the diagrams measure it.

let ruler: CanvasRenderingContext2D | null = null;
/** No diagram has room for more, and measuring is linear in it. */
const LONGEST_TEXT = 240;
const graphemes = new Intl.Segmenter();

export function textWidth(text: string, size: number, weight = 400): number {
  ruler ??= document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  const font = `${weight} ${size}px "Inter Variable", system-ui, sans-serif`;
  if (ruler.font !== font) ruler.font = font;
  return ruler.measureText(text).width;
}

/** One line of at most `width`, which ends in an ellipsis if the text did not fit. */
export function clipText(text: string, width: number, size: number, weight = 400): string {
  const line = printable(text.slice(0, LONGEST_TEXT));
  if (textWidth(line, size, weight) <= width) return line;
  const cuts = [...graphemes.segment(line)].map(({ index }) => index);
  // All that tells agents of one name apart.
  const number = line.match(/ #\d+$/)?.[0] ?? "";
  const cutAt = (nth: number) => `${line.slice(0, cuts[nth]).trimEnd()}…${number}`;
  let [low, high] = [0, cuts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (textWidth(cutAt(middle), size, weight) <= width) low = middle;
    else high = middle - 1;
  }
  return cutAt(low);
}

/** A control character or half a surrogate pair would make an exported file ill-formed. */
function printable(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, " ").trim();
}
