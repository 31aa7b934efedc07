// An agent's page is held back three ways, since none is enough alone. The frame's sandbox stops scripts, forms and
// refreshes. The policy stops loads. Cleaning removes what neither stops: links that would take the frame elsewhere,
// and hints such as `preconnect`.

import DOMPurify from "dompurify";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
const HEAD = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>:where(a[data-link]) { color: LinkText; text-decoration: underline; cursor: not-allowed }</style>`;
const ADDRESSES = ["href", "xlink:href", "src", "poster", "background"];

DOMPurify.addHook("afterSanitizeAttributes", (element) => {
  const isLink = ["a", "area"].includes(element.localName);
  for (const name of ADDRESSES) {
    const address = element.getAttribute(name);
    if (address === null) continue;
    // An embedded picture is part of the page, and so is a gradient or a path that an SVG refers to.
    const isWithin = address.startsWith("data:") || (address.startsWith("#") && element instanceof SVGElement);
    if (isWithin && !isLink) continue;
    element.removeAttribute(name);
    if (isLink) {
      element.setAttribute("data-link", "");
      element.setAttribute("title", address);
    }
  }
});

/** For the `srcdoc` of a frame whose `sandbox` allows nothing. */
export function inertPage(html: string): string {
  const cleaned = DOMPurify.sanitize(html, {
    WHOLE_DOCUMENT: true,
    FORBID_ATTR: ["srcset", "action"],
    FORBID_TAGS: ["audio", "video"],
  });
  return HEAD + cleaned;
}
