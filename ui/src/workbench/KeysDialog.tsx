import { Dialog } from "../widgets/Dialog";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { SCROLLS } from "../widgets/keys";
import { formatKeys, type KeyedAction, useActionGroups } from "./actions";
import "./KeysDialog.css";

export const SHOW_KEYS: KeyedAction = {
  name: "Show the keys",
  keys: ["?"],
  synonyms: "keyboard shortcuts help",
  run: () => showDialog(KeysDialog, {}),
};

function KeysDialog({ onClose }: Closable) {
  const groups = useActionGroups()
    .map(({ title, actions }) => ({ title, actions: actions.filter(({ keys }) => keys) }))
    .filter(({ actions }) => actions.length > 0);
  return (
    <Dialog title="Keys" compact onClose={onClose}>
      <div className="keys" {...SCROLLS}>
        {groups.map(({ title, actions }) => (
          <section key={title}>
            <h3 className="caption">{title}</h3>
            {actions.map(({ name, keys }) => (
              <p key={name}>
                <span className="spacer">{name}</span>
                {keys?.map((each) => (
                  <kbd key={each}>{formatKeys(each)}</kbd>
                ))}
              </p>
            ))}
          </section>
        ))}
      </div>
      <p className="keys-note">In a text field, only the keys with {formatKeys("Mod+").replace("+", "")} apply.</p>
    </Dialog>
  );
}
