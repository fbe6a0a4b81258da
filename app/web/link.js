// Edits in the page's address: #edits=VERSION.CONTENTS.CHECK. Links are kept, so a version's meaning never changes.
// In version 1 the contents are a JSON object from each field's key to its text, as UTF-8 in base64url.
// The check is their 32-bit FNV-1a hash, in eight hexadecimal digits.

export const LINK_OPENING = "#edits=";
const VERSION = "1";
const DAMAGED = "The edits in this link are damaged, so none of them is used. Was the link cut short?";

/** @param {string} contents */
function checkOf(contents) {
  let hash = 0x811c9dc5;
  for (const letter of contents) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** @param {Map<string, string>} edits */
export function writeLink(edits) {
  const bytes = new TextEncoder().encode(JSON.stringify(Object.fromEntries(edits)));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const contents = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${LINK_OPENING}${VERSION}.${contents}.${checkOf(contents)}`;
}

/** @param {string} hash @returns {Map<string, string> | string} The edits, or what is wrong. */
export function readLink(hash) {
  const [version, contents = "", check = ""] = hash.slice(LINK_OPENING.length).split(".");
  if (version !== VERSION && /^\d{1,3}$/.test(version)) {
    return `The edits in this link are of version ${version}, but this page reads version ${VERSION}, so none is used.`;
  }
  // A chat program may add the bracket or the full stop that follows a link.
  if (version !== VERSION || !check.startsWith(checkOf(contents))) return DAMAGED;
  try {
    const binary = atob(contents.replaceAll("-", "+").replaceAll("_", "/"));
    const edits = Object.entries(
      JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (it) => it.charCodeAt(0)))),
    );
    return edits.every(([, text]) => typeof text === "string") ? new Map(edits) : DAMAGED;
  } catch {
    return DAMAGED;
  }
}
