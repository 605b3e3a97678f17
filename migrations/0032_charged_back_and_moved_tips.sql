ALTER TABLE "tax_corrections" ADD COLUMN "tips_refunded" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "refunds" ADD COLUMN "charged_back" integer DEFAULT 0 NOT NULL;