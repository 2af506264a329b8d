-- Which prices are in force?
--
-- topic: everyday
select * from prices order by all;
