import { config } from 'zod';

// The page's security policy forbids eval, which zod would probe for as soon as a schema is built.
config({ jitless: true });
