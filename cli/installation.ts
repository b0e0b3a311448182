import { join } from "node:path";

/** The folder that holds `dist` and `skills`. Commands are bundled into `dist/cli`. */
export const INSTALLATION = join(__dirname, "..", "..");
