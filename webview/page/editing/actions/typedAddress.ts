/** Endings that no usual file has. `md`, `py`, `rs` and `sh` are countries too, but mostly files. */
const WEB_ENDINGS =
  /\.(com|org|net|edu|gov|int|info|biz|io|dev|app|ai|co|me|tv|xyz|cloud|tech|site|blog|page|eu|us|uk|de|fr|es|it|nl|se|no|ch|at|be|ca|au|nz|jp|cn|kr|br|ru)$/i;
/** A folder may be named like a host, as in `next.js/docs`. */
const COUNTRY = /\.(?!js|ts)[a-z]{2}$/i;

/** The link that someone means by an address without a scheme, such as `example.com/x`. */
export function linkAddress(typed: string): string {
  if (/^[^\s@/:]+@[^\s@/:]+$/.test(typed) && (WEB_ENDINGS.test(typed) || COUNTRY.test(typed)))
    return `mailto:${typed}`;
  const [, host, path] = /^([\p{L}\d][\p{L}\d.-]*)(?::\d+)?(?:(\/)|[?#]|$)/u.exec(typed) ?? [];
  if (!host) return typed;
  if (/^(localhost|\d+(\.\d+){3})$/i.test(host)) return `http://${typed}`;
  const isWeb =
    /^www\./i.test(host) || WEB_ENDINGS.test(host) || (Boolean(path) && COUNTRY.test(host));
  return isWeb ? `https://${typed}` : typed;
}
