export const PROTOCOLS = ["cold-read", "viewpoint", "goldfish", "change"] as const;
export type ProtocolName = (typeof PROTOCOLS)[number];
