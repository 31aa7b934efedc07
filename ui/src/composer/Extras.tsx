import { File, X } from "lucide-react";
import { IconButton } from "../widgets/Button";
import { formatSize } from "../widgets/format";
import { VERBATIM } from "../widgets/keys";
import { type Extra, editDraft, removeExtra } from "./drafts";
import "./Extras.css";

const FIELDS = {
  url: { name: "URL", label: "URL part", placeholder: "https://example.com/report.pdf" },
  data: { name: "Data", label: "Data part", placeholder: '{ "region": "APAC" }' },
  metadata: { name: "Metadata", label: "Message metadata", placeholder: '{ "key": "value" }' },
};
const MAX_FIELD_LINES = 6;

export function Extras({ address, extras }: { address: string; extras: Extra[] }) {
  if (extras.length === 0) return null;
  return (
    <div className="extras">
      {extras.map((extra) => (
        <div key={extra.id} className={extra.kind === "file" ? "extra" : "extra extra-field"}>
          {extra.kind === "file" ? (
            <>
              <File aria-hidden />
              <span className="clip" title={`${extra.attachment.filename}\n${extra.attachment.mediaType}`}>
                {extra.attachment.filename}
              </span>
              <span className="extra-note">{formatSize(extra.attachment.size)}</span>
            </>
          ) : (
            <Field address={address} extra={extra} />
          )}
          <IconButton
            icon={X}
            label={`Remove ${extra.kind === "file" ? extra.attachment.filename : FIELDS[extra.kind].label}`}
            onClick={() => removeExtra(address, extra)}
          />
        </div>
      ))}
    </div>
  );
}

function Field({ address, extra }: { address: string; extra: Exclude<Extra, { kind: "file" }> }) {
  const { name, label, placeholder } = FIELDS[extra.kind];
  const props = {
    className: "mono",
    "aria-label": label,
    placeholder,
    ...VERBATIM,
    // Only a field that was just added is empty.
    autoFocus: extra.text === "",
    value: extra.text,
    onChange: ({ target: { value: text } }: { target: { value: string } }) =>
      editDraft(address, ({ extras }) => ({
        extras: extras.map((other) => (other.id === extra.id ? { ...extra, text } : other)),
      })),
  };
  return (
    <>
      <span className="extra-note">{name}</span>
      {extra.kind === "url" ? (
        <input {...props} />
      ) : (
        <textarea {...props} rows={extra.text.split("\n", MAX_FIELD_LINES).length} />
      )}
    </>
  );
}
