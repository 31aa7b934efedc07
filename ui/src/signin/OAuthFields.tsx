import type { OAuth } from "../backend";
import { Caution } from "../widgets/Caution";
import { Fold } from "../widgets/Fold";
import { InputField, numberOrNull, PortField } from "../widgets/fields";
import { hostOf } from "./methods";
import { SecretField } from "./SecretField";

interface OAuthFieldsProps {
  oauth: OAuth;
  fromCard?: OAuth;
  autoFocus: boolean;
  onEdit: (change: Partial<OAuth>) => void;
}

export function OAuthFields({ oauth, fromCard, autoFocus, onEdit }: OAuthFieldsProps) {
  const bind = (name: Exclude<keyof OAuth, "flow" | "redirectPort" | "issuerIsCards">) => ({
    value: oauth[name],
    onChange: (value: string) => onEdit({ [name]: value }),
  });
  const placeholder = oauth.issuer ? "The issuer’s" : "";
  const issuer = <InputField label="Issuer" placeholder="Its URL, or that of its metadata" {...bind("issuer")} />;
  const cardNamesProvider = Boolean(fromCard?.issuer || fromCard?.tokenUrl);
  return (
    <>
      {!cardNamesProvider && issuer}
      <InputField label="Client ID" autoFocus={autoFocus} {...bind("clientId")} />
      <SecretField
        label="Client secret"
        placeholder={oauth.flow === "clientCredentials" ? "" : "None, for a public client"}
        {...bind("clientSecret")}
      />
      <Destination oauth={oauth} fromCard={fromCard} />
      <InputField label="Scopes" placeholder="With spaces between" {...bind("scopes")} />
      <Fold summary="The provider’s URLs">
        <div className="sign-in-fields">
          {cardNamesProvider && issuer}
          {oauth.flow === "authorizationCode" && (
            <InputField label="Authorization URL" placeholder={placeholder} {...bind("authorizationUrl")} />
          )}
          {oauth.flow === "deviceCode" && (
            <InputField label="Device URL" placeholder={placeholder} {...bind("deviceUrl")} />
          )}
          <InputField label="Token URL" placeholder={placeholder} {...bind("tokenUrl")} />
          {oauth.flow === "authorizationCode" && (
            <PortField
              label="Redirect port"
              placeholder="Any free port"
              hint={`The browser comes back to http://127.0.0.1:${oauth.redirectPort ?? "PORT"}/callback`}
              value={String(oauth.redirectPort ?? "")}
              onChange={(typed) => onEdit({ redirectPort: numberOrNull(typed) })}
            />
          )}
        </div>
      </Fold>
    </>
  );
}

/** A card can name any token URL, and so could collect the secret of a client that belongs elsewhere. */
function Destination({ oauth, fromCard }: { oauth: OAuth; fromCard?: OAuth }) {
  const decidedBy = oauth.tokenUrl.trim() ? "tokenUrl" : "issuer";
  const url = oauth[decidedBy].trim();
  if (!url) return null;
  const host = <strong className="mono">{hostOf(url) ?? url}</strong>;
  const cardChose = fromCard?.[decidedBy] === oauth[decidedBy];
  return (
    <Caution tone={cardChose ? "amber" : "grey"}>
      {decidedBy === "tokenUrl" ? (
        <>The client secret will be sent to {host}.</>
      ) : (
        <>The client secret will be sent to whichever token URL {host} names.</>
      )}
      {cardChose && " The card chose this host: go on only if it is your provider."}
    </Caution>
  );
}
