import { lazy, Suspense } from "react";

const Highlighted = lazy(() => import("./Highlighted"));

/** The text, coloured once the highlighter has loaded. Without a language it stays plain. */
export function Code({ text, language }: { text: string; language?: string | null }) {
  if (!language) return text;
  return (
    <Suspense fallback={text}>
      <Highlighted text={text} language={language} />
    </Suspense>
  );
}
