import { serveSite } from "../../scripts/site.mjs";

/** Workers read the configuration after this has run, and so find the address. */
export default async function serve() {
  const { url, close } = await serveSite();
  process.env.SITE_URL = url;
  return close;
}
