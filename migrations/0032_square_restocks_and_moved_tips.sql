ALTER TABLE "tax_corrections" ADD COLUMN "tips_refunded" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "returned_units" ADD COLUMN "in_square" integer DEFAULT 0 NOT NULL;