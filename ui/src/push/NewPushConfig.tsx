import { useState } from "react";
import type { PushConfig } from "../backend";
import { Button } from "../widgets/Button";
import { Field, Form, Input, InputField, textOrNull } from "../widgets/Form";

interface NewPushConfigProps {
  busy: boolean;
  /** Null stands for the app's own receiver. */
  onAdd: (config: PushConfig | null) => void;
}

export function NewPushConfig({ busy, onAdd }: NewPushConfigProps) {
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
    <Form className="push-new" onSubmit={add}>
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
      <div className="form-row">
        <span className="spacer" />
        <Button title="Deliveries appear on the task’s timeline" disabled={busy} onClick={() => onAdd(null)}>
          Add this app’s receiver
        </Button>
        <Button variant="primary" type="submit" disabled={busy || !typed.url.trim()}>
          Add this URL
        </Button>
      </div>
    </Form>
  );
}
