import { serve } from "./server";

const site = await serve(Number(process.env.PORT ?? 8080), "/").catch(() => serve(0, "/"));
console.log(`evenhand is at ${site.url} until you press Ctrl-C.`);
