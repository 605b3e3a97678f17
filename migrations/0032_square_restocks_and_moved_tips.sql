CREATE TABLE "return_reports" (
	"id" uuid PRIMARY KEY NOT NULL,
	"line_id" uuid NOT NULL,
	"side" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"unmatched" integer NOT NULL,
	"cost_back" integer NOT NULL,
	"counted" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "tax_corrections" ADD COLUMN "tips_refunded" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "return_reports" ADD CONSTRAINT "return_reports_line_id_order_lines_id_fk" FOREIGN KEY ("line_id") REFERENCES "public"."order_lines"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "return_reports_line_id_index" ON "return_reports" USING btree ("line_id");