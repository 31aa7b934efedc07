// A private authority, and certificates that it has signed, made afresh with openssl.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./cli.mjs";

const SERVER_NAMES = "IP:127.0.0.1,IP:127.0.0.2,DNS:localhost,DNS:agent.invalid";

/** Returns `{ authority, server, client }`, each with the paths `certFile` and `keyFile`, and the PEM `cert` and `key`. */
export function makeCertificates() {
  const folder = scratchFolder("certificates");

  function issue(name, extensions, issuer) {
    const [certFile, keyFile] = ["pem", "key"].map((ending) => join(folder, `${name}.${ending}`));
    const words = [
      "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -config /dev/null".split(" "),
      ["-subj", `/CN=${name}`, "-out", certFile, "-keyout", keyFile],
      issuer ? ["-CA", issuer.certFile, "-CAkey", issuer.keyFile] : [],
      extensions.flatMap((extension) => ["-addext", extension]),
    ];
    execFileSync("openssl", words.flat(), { stdio: "pipe" });
    return { certFile, keyFile, cert: readFileSync(certFile, "utf8"), key: readFileSync(keyFile, "utf8") };
  }

  const authority = issue("authority", ["basicConstraints=critical,CA:TRUE", "keyUsage=keyCertSign"]);
  return {
    authority,
    server: issue("server", ["extendedKeyUsage=serverAuth", `subjectAltName=${SERVER_NAMES}`], authority),
    client: issue("client", ["extendedKeyUsage=clientAuth"], authority),
  };
}
