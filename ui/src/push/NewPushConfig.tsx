import { useState } from "react";
import type { Problem, PushConfig } from "../backend";
import { Button } from "../widgets/Button";
import { Form, FormFailure } from "../widgets/Form";
import { Field, Input, InputField, textOrNull } from "../widgets/fields";

interface NewPushConfigProps {
  busy: boolean;
  /** Why the latest change failed. */
  problem?: Problem;
  /** Null stands for the app's own receiver. */
  onAdd: (config: PushConfig | null) => void;
}

export function NewPushConfig({ busy, problem, onAdd }: NewPushConfigProps) {
  const [typed, setTyped] = useState({ url: "", id: "", token: "", scheme: "", credentials: "" });
  const bound = (key: keyof typeof typed) => ({
    value: typed[key],
    onChange: (value: string) => setTyped({ ...typed, [key]: value }),
  });
  const add = () =>
    onAdd({
      url: typed.url,
      id: textOrNull(typed.id),
      token: textOrNull(typed.token),
      authScheme: textOrNull(typed.scheme),
      authCredentials: textOrNull(typed.credentials),
    });

  return (
    <Form className="dialog-body" onSubmit={add}>
      <div className="form-fields push-new">
        <h3 className="caption">Add a config</h3>
        <InputField label="Webhook URL" placeholder="https://example.com/hook" autoFocus {...bound("url")} />
        <InputField label="Config id" placeholder="A new one" {...bound("id")} />
        <InputField label="Token" type="password" placeholder="None" {...bound("token")} />
        <Field name="Authentication">
          <div className="form-row">
            <Input label="Scheme" placeholder="Scheme, as Bearer" {...bound("scheme")} />
            <Input label="Credentials" type="password" placeholder="Credentials" {...bound("credentials")} />
          </div>
        </Field>
      </div>
      <FormFailure problem={problem} />
      <footer className="form-buttons">
        <Button title="Deliveries appear on the task’s timeline" disabled={busy} onClick={() => onAdd(null)}>
          Add this app’s receiver
        </Button>
        <Button variant="primary" type="submit" disabled={busy || !typed.url.trim()}>
          Add this URL
        </Button>
      </footer>
    </Form>
  );
}
