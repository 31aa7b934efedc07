import { Download } from "lucide-react";
import { useTransition } from "react";
import { backend, READ_ONLY } from "../backend";
import { IconButton } from "../widgets/Button";
import { reportFailure } from "../widgets/Notices";
import { confirmSaved } from "../widgets/system";
import type { PartProps } from "./content";

/** A URL part that has not been previewed is fetched first. */
export function SaveButton({ recording, part, className }: PartProps & { className?: string }) {
  const [saving, startSaving] = useTransition();

  async function save() {
    const content = part.content ?? (part.url && (await backend.fetchUrl(recording, part.url)));
    const path = content && (await backend.saveContent(recording, content, part.saveAs));
    confirmSaved(path);
  }

  if (READ_ONLY && !part.content) return null;
  return (
    <IconButton
      icon={Download}
      label="Save"
      title={`Save ${part.saveAs}`}
      className={className}
      disabled={saving || !(part.content || part.url)}
      onClick={() => startSaving(() => save().catch(reportFailure))}
    />
  );
}
