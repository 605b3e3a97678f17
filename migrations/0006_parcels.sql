ALTER TABLE "order_lines" ADD COLUMN "ounces" double precision DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "buyer_note" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "private_note" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "ships_with" uuid;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "adds_to" uuid;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "replaces" uuid;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "on_hold" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "is_packing" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "is_labelled" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "was_unshipped" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "shipments" ADD COLUMN "parcel_id" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD CONSTRAINT "orders_ships_with_orders_id_fk" FOREIGN KEY ("ships_with") REFERENCES "public"."orders"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "orders" ADD CONSTRAINT "orders_adds_to_orders_id_fk" FOREIGN KEY ("adds_to") REFERENCES "public"."orders"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "orders" ADD CONSTRAINT "orders_replaces_orders_id_fk" FOREIGN KEY ("replaces") REFERENCES "public"."orders"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "orders_ships_with_index" ON "orders" USING btree ("ships_with") WHERE "orders"."ships_with" is not null;--> statement-breakpoint
CREATE INDEX "orders_adds_to_index" ON "orders" USING btree ("adds_to") WHERE "orders"."adds_to" is not null;--> statement-breakpoint
CREATE INDEX "orders_replaces_index" ON "orders" USING btree ("replaces") WHERE "orders"."replaces" is not null;--> statement-breakpoint
CREATE INDEX "shipments_parcel_id_index" ON "shipments" USING btree ("parcel_id");--> statement-breakpoint
CREATE INDEX "shipments_tracking_number_index" ON "shipments" USING btree ("tracking_number");--> statement-breakpoint
-- An order's weight was kept only as a whole, so its goods' part is shared evenly among its units.
UPDATE "order_lines" SET "ounces" = greatest(0, orders.weight - CASE
	WHEN orders.by_letter THEN 0.2 WHEN orders.package_type = 'mailer' THEN 1
	WHEN orders.package_type = 'box' THEN 2 ELSE 5 END) / units
FROM orders JOIN (SELECT order_id, sum(quantity) AS units FROM order_lines GROUP BY order_id) AS counted
	ON counted.order_id = orders.id
WHERE orders.id = order_lines.order_id;
